{
 "resourceType": "GMTileSet",
 "name": "tsStone",
 "spriteId": {"name": "sStone", "path": "sprites/sStone/sStone.yy"},
 "tileWidth": 32,
 "tileHeight": 32,
 "tilexoff": 0,
 "tileyoff": 0,
 "tilehsep": 0,
 "tilevsep": 0,
}
