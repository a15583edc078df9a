{
 "resourceType": "GMObject",
 "name": "oHero",
 "spriteId": {"name": "sHero", "path": "sprites/sHero/sHero.yy"},
 "spriteMaskId": null,
 "parentObjectId": null,
 "overriddenProperties": [],
 "properties": [],
}
