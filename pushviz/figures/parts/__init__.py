"""Marks, planes, labels and wording that several figures share."""
