"""These tests form a package, so that they can share one Chromium that closes when they are done."""
