"""Published experiments, run again on this machine, with each claim judged by what is measured."""
