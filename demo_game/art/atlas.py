"""Where each picture lies in the scenery's texture. Gaps keep small mip levels from bleeding."""

from .mesh import Region

SIZE = (1024, 1536)


def _at(left: int, top: int, wide: int, high: int) -> Region:
    return left / SIZE[0], top / SIZE[1], (left + wide) / SIZE[0], (top + high) / SIZE[1]


HOARDINGS = [_at(512 * column, 96 * row, 512, 96) for row in range(3) for column in range(2)]
CROWD = _at(0, 304, 1024, 320)
PITS = _at(0, 640, 512, 256)
SUITES = _at(0, 648, 512, 64)  # the top floor of the pits
TYRES, ARMCO, CONCRETE = (_at(528, top, 496, 80) for top in (640, 728, 816))
CHEVRONS = _at(0, 912, 256, 112)
MARKERS = {metres: _at(256 + 112 * index, 912, 112, 112) for index, metres in enumerate((50, 100, 150))}
FLOODLIGHT, MARSHALS = _at(608, 912, 208, 112), _at(832, 912, 192, 112)
FOREST, TUNNEL, GABLE = _at(0, 1040, 496, 256), _at(512, 1040, 256, 256), _at(784, 1040, 240, 256)
PORTAL, ROOF, SCOREBOARD = _at(0, 1312, 496, 224), _at(512, 1312, 256, 224), _at(784, 1312, 96, 224)
WHITE_CORNER = _at(960, 1472, 64, 64)  # see mesh.BLANK
