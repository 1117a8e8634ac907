import sys

from pushviz.cli import main

sys.exit(main())
