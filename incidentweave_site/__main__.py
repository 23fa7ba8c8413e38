import sys

from incidentweave_site.cli import main

sys.exit(main())
