"""The systems that Silla and Kaestner (2004) compare. They read text, not tokens."""
