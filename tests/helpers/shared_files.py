"""Reading a shared file."""

import base64
import json
import re


def contents_of(path):
    return json.loads(re.search(r'<script id="contents"[^>]*>(.*?)</script>', path.read_text(encoding="utf-8"))[1])


def all_text_of(path):
    """Return the file with its scripts unpacked, and without its pictures."""
    text = re.sub(r'"UklGR[^"]*"', "", path.read_text(encoding="utf-8"))
    return re.sub(r'javascript;base64,([^"]*)', lambda found: base64.b64decode(found[1]).decode(), text)
