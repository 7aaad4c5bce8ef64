"""The arithmetic of FIDE's rules, in whole numbers. Articles are those of standard play."""
