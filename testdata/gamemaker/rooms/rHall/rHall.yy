{
 "resourceType": "GMRoom",
 "name": "rHall",
 "roomSettings": {"Width": 256, "Height": 160},
 "layers": [
  {"resourceType": "GMRInstanceLayer", "name": "Instances", "depth": 0, "instances": [{"resourceType": "GMRInstance", "name": "inst_hero", "objectId": {"name": "oHero", "path": "objects/oHero/oHero.yy"}, "x": 80, "y": 128, "scaleX": 1, "scaleY": 1, "rotation": 0, "imageIndex": 0, "properties": []}, {"resourceType": "GMRInstance", "name": "inst_1A", "objectId": {"name": "oCoin", "path": "objects/oCoin/oCoin.yy"}, "x": 130, "y": 100, "scaleX": 1, "scaleY": 1, "rotation": 0, "imageIndex": 0, "properties": []}, {"resourceType": "GMRInstance", "name": "inst_2B", "objectId": {"name": "oCoin", "path": "objects/oCoin/oCoin.yy"}, "x": 190, "y": 124, "scaleX": 1, "scaleY": 1, "rotation": 0, "imageIndex": 0, "properties": [{"propertyId": {"name": "worth"}, "value": "5"}]}, {"resourceType": "GMRInstance", "name": "inst_door", "objectId": {"name": "oDoor", "path": "objects/oDoor/oDoor.yy"}, "x": 200, "y": 60, "scaleX": 1, "scaleY": 1, "rotation": 0, "imageIndex": 0, "properties": [], "hasCreationCode": true}]},
  {"resourceType": "GMRTileLayer", "name": "Walls", "depth": 100, "x": 0, "y": 0, "tilesetId": {"name": "tsStone", "path": "tilesets/tsStone/tsStone.yy"}, "tiles": {"SerialiseWidth": 8, "SerialiseHeight": 5, "TileDataFormat": 1, "TileCompressedData": [-9, 1, -6, 0, -2, 1, -6, 0, -2, 1, -6, 0, -9, 1]}},
 ]
}
