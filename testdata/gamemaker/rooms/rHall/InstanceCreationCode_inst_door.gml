target_room = rHall; // It leads back to the start.
target_x = 80;
target_y = 128;
