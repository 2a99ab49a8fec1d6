package dev.cdilock.cli;

/** What a command does, once its arguments are read. */
interface Action {
    Exit run(Options options, Terminal terminal);
}
