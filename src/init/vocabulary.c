#include "init/vocabulary.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char SOLID_WORDS[] = "collision collide collider collidable solid blocked blocker blocking "
                           "obstacle impassable unwalkable";
const char GROUND_WORDS[] = "wall block terrain ground floor";
const char PLATFORM_WORDS[] = "platform oneway one way ledge";
const char PASSABLE_WORDS[] =
    "ladder rope vine water lava acid spike hazard empty air none trigger";
const char PLAYER_WORDS[] = "player hero";
const char START_WORDS[] = "player hero start spawn playerstart playerspawn spawnpoint startpoint";
const char DOOR_WORDS[] =
    "door warp portal teleport teleporter exit entrance gate stair transition";
const char DESTINATION_WORDS[] =
    "level map scene room dest destination target to next file path name id go goto "
    "warp teleport exit link entity ref door";

const char ITEM_WORDS[] =
    "coin gem star key item pickup collectible collectable powerup spike hazard "
    "trap checkpoint flag goal finish enemy enemies";

static const char FILLERS[] = "layer line box rect polygon shape tile object map area zone static "
                              "point pos position marker location main tscn d";

/* Moves to the start of the next word, and returns its length. That is 0 at the end. */
static size_t next_word(const char **name) {
    while (**name && !isalpha((unsigned char)**name))
        ++*name;
    const unsigned char *word = (const unsigned char *)*name;
    size_t length = 0;
    while (isalpha(word[length]) && !(length && isupper(word[length]) && islower(word[length - 1])))
        length++;
    return length;
}

/* A plural counts too. */
static bool is_listed(const char *word, size_t length, const char *list) {
    bool ends_in_s = tolower((unsigned char)word[length - 1]) == 's';
    for (size_t size; (size = strcspn(list, " ")); list += size + (list[size] == ' '))
        if ((size == length || (ends_in_s && size + 1 == length)) && !strncasecmp(word, list, size))
            return true;
    return false;
}

bool has_a_word_of(const char *name, const char *list) {
    for (size_t length; (length = next_word(&name)); name += length)
        if (is_listed(name, length, list))
            return true;
    return false;
}

bool is_only_words_of(const char *name, const char *list) {
    bool has_one = has_a_word_of(name, list);
    for (size_t length; has_one && (length = next_word(&name)); name += length)
        if (!is_listed(name, length, list) && !is_listed(name, length, FILLERS))
            return false;
    return has_one;
}
