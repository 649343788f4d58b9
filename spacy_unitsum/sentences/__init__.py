"""Text to sentences: the `unitsum_senter` component and its methods."""
