<TextureAtlas imagePath="tiles.png"><SubTexture name="f1" x="96" y="0" width="30" height="20" rotated="true"
frameX="-1" frameY="-2" frameWidth="32" frameHeight="40" pivotX="3"/></TextureAtlas>
