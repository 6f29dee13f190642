"""The experiments of Tsuruoka et al. 2008, on any dictionary."""
