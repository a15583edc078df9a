{
 "option_collision_compatibility": false,
}
