"""Types rule files a character at a time, asking the language server for everything at each.

    python tests/fuzzing/typing_rules.py [--every N] [FILE...]

With no files, it types the shipped house rules.
"""

import argparse
import gc
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from editing import Editor, type_out

from moviesdsl.common.shipped import shipped

parser = argparse.ArgumentParser()
parser.add_argument("files", nargs="*", type=Path)
parser.add_argument("--every", type=int, default=1, help="ask only at every Nth character")
options = parser.parse_args()
gc.set_threshold(50_000)
for path in options.files or [path for path in shipped().values() if path.parent.name == "house"]:
    text, began = path.read_text(encoding="utf-8"), time.process_time()
    stops = range(0, len(text) + 1, options.every)
    type_out(Editor(path.absolute().parent), text, stops)
    print(f"{path.name}: {len(stops)} stops, {time.process_time() - began:.0f} CPU s", flush=True)
