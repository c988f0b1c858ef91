"""The other end of `rehearsal`: it writes each named sound to standard output."""

import os
import pickle
import sys

from ui.sound import cues

if hasattr(os, "nice"):
    os.nice(10)
for name in sys.argv[1:]:
    pickle.dump(cues.samples(name), sys.stdout.buffer)
    sys.stdout.buffer.flush()
