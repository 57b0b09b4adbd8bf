"""What bikes and riders are made of, all of it wet."""

from . import livery
from .mesh import Paint

WET = (0.62, 0.62, 0.64)  # darkens every colour of a livery, as water and road dirt do
LACQUER = Paint(WET, 1.0)
TEAM = LACQUER._replace(region=livery.MAIN)
LEATHER = Paint(WET, 0.7)
CARBON = Paint((0.012, 0.013, 0.016), 0.5)
LINING = Paint((0.05, 0.053, 0.06), 0.5)
MATT = Paint((0.011, 0.011, 0.013), 0.15)
SHADOW = Paint((0.004, 0.004, 0.005))
RUBBER = Paint((0.1, 0.105, 0.12), 1.7, region=livery.TYRE)  # under its film of water it shines like metal
SMOKED = Paint((0.008, 0.012, 0.02), 1.0)
IRIDIUM = Paint((0.012, 0.02, 0.05), 2.0)
ALLOY = Paint((0.16, 0.17, 0.19), 2.0)
STEEL = Paint((0.06, 0.062, 0.07), 1.7)
GOLD = Paint((0.27, 0.125, 0.012), 2.0)
MAGNESIUM = Paint((0.07, 0.05, 0.028), 1.6)
TITANIUM = Paint((0.17, 0.135, 0.12), 2.0)
RAIN_LIGHT = Paint((1.0, 0.02, 0.012), glow=5.0)
