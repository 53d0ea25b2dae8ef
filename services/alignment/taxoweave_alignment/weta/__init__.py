"""WETA, as published: a hierarchical list and a classifier's list of targets, blended."""
