{
 "resourceType": "GMObject",
 "name": "oDoor",
 "spriteId": {"name": "sCoin", "path": "sprites/sCoin/sCoin.yy"},
 "spriteMaskId": null,
 "parentObjectId": null,
 "overriddenProperties": [],
 "properties": [{"name": "target_room", "value": "noone"}],
}
