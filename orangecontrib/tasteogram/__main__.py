"""`python -m orangecontrib.tasteogram`, for where the `tasteogram` command is not on the path."""

import sys

from orangecontrib.tasteogram.cli import main

sys.exit(main())
