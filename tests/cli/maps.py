"""Small Tiled maps, written by the tests. Tile 2 of maps/tiles.tsx is a solid block."""


def box(x, y, w=10, h=10, more='class="coin"', inside=""):
    return f'<object x="{x}" y="{y}" width="{w}" height="{h}" {more}>{inside}</object>'


def outline(form, x, y, points, kind="coin"):
    return f'<object x="{x}" y="{y}" class="{kind}"><{form} points="{points}"/></object>'


def properties(**values):
    return "<properties>" + "".join(
        f'<property name="{key}" value="{value}"/>' for key, value in values.items()) + "</properties>"


def tile_layer(name, rows, inside="", more=""):
    cells = ",".join({"#": "2", ".": "0"}.get(cell, cell) for cell in "".join(rows))
    return (f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {more}>{inside}'
            f'<data encoding="csv">{cells}</data></layer>')


FLOOR = ["....", "####", "####"]


def level(*things, layers=tile_layer("ground", FLOOR), tileset='source="maps/tiles.tsx">'):
    return ('<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">\n'
            f'<tileset firstgid="1" {tileset}</tileset>\n{layers}\n<objectgroup name="things">\n'
            + "\n".join(things) + "\n</objectgroup></map>")


def room(rows, *things, inside=""):
    """A map as large as its layer of walls."""
    return level(*things, layers=inside + tile_layer("walls", rows)).replace(
        'width="4" height="3"', f'width="{len(rows[0])}" height="{len(rows)}"', 1)
