{
 "resourceType": "GMObject",
 "name": "pItem",
 "spriteId": null,
 "spriteMaskId": null,
 "parentObjectId": null,
 "overriddenProperties": [],
 "properties": [{"name": "worth", "value": "1"}],
}
