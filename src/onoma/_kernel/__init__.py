"""The hot loops, compiled. They run without the GIL and check every index."""
