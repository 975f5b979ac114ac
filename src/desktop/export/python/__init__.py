"""The pieces of an exported MicroPython file.

The exporter joins some of them, without their first line and their imports from each other.
"""
