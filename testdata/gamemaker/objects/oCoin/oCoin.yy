{
 "resourceType": "GMObject",
 "name": "oCoin",
 "spriteId": {"name": "sCoin", "path": "sprites/sCoin/sCoin.yy"},
 "spriteMaskId": null,
 "parentObjectId": {"name": "pItem", "path": "objects/pItem/pItem.yy"},
 "overriddenProperties": [],
 "properties": [],
}
