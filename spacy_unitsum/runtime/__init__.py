"""The fast path: an encoder's layers in int8 on ONNX Runtime, on all of the CPU's threads."""

import os

# ONNX Runtime's official builds send usage events to Microsoft unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
