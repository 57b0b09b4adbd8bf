"""`python -m demo_game`."""

import sys

from .cli import main

sys.exit(main())
