#include "init/words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const WORDS[MEANING_COUNT] = {
    [MEANS_SOLID] =
        ("collision collide collider collidable solid blocked blocker blocking obstacle "
         "impassable unwalkable"),
    [MEANS_WALL] = "wall barrier",
    [MEANS_OBSTACLE] = "fence rock stone boulder cliff mountain tree stump hedge",
    [MEANS_GROUND] = "block terrain ground floor",
    [MEANS_PLATFORM] = "platform oneway way ledge semisolid jumpthrough through thru",
    [MEANS_PASSABLE] = "empty air none trigger",
    [MEANS_LADDER] = "ladder rope vine climbable water liquid",
    [MEANS_SPRING] = "spring springboard trampoline bouncer bounce jumppad pad",
    [MEANS_LIFT] = "lift elevator moving movingplatform animatable",
    [MEANS_GATE] = ("gate door lock locked breakable destructible destroyable crumbling crate "
                    "pushable secret"),
    [MEANS_SWITCH] = "switch lever button plate",
    [MEANS_HAZARD] = "spike lava acid hazard saw thorn deadly death kill killzone",
    [MEANS_PLAYER] = "player hero protagonist avatar",
    [MEANS_START] = "start playerstart playerspawn startpoint begin entry",
    [MEANS_SPAWN] = "spawn spawnpoint spawner",
    [MEANS_GOAL] = "goal exit finish flag flagpole end win victory",
    [MEANS_DOOR] = ("door doorway warp portal teleport teleporter exit entrance gate gateway stair "
                    "transition"),
    [MEANS_LEVEL] = "level map scene room stage",
    [MEANS_DESTINATION] =
        "dest destination target to next file path name id go goto link entity ref arrive at",
    [MEANS_ITEM] = "coin gem key item pickup collectible collectable powerup",
    [MEANS_SCENERY] = "bg fg background foreground decor decoration deco detail scenery prop",
    [MEANS_NOTHING] =
        ("layer line box rect polygon shape tile object map area zone static point "
         "pos position marker location main level body one jump is has cell tscn obj par parent base"),
};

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

static bool means(const char *word, size_t length, unsigned meanings) {
    for (Meaning meaning = 0; meaning < MEANING_COUNT; meaning++)
        if (meanings & MEANING(meaning) && is_listed(word, length, WORDS[meaning]))
            return true;
    return false;
}

bool has_a_word_for(const char *name, unsigned meanings) {
    for (size_t length; (length = next_word(&name)); name += length)
        if (means(name, length, meanings))
            return true;
    return false;
}

bool is_a_word_for(const char *name, unsigned meanings) {
    bool has_one = has_a_word_for(name, meanings);
    for (size_t length; has_one && (length = next_word(&name)); name += length)
        if (length > 1 && !means(name, length, meanings | MEANING(MEANS_NOTHING)))
            return false;
    return has_one;
}
