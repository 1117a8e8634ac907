"""From a scenario to its results, for the app and the command line alike."""
