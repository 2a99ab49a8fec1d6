package dev.cdilock.cli;

/** How a command ends. Scripts rely on the numbers. */
enum Exit {
    OK(0),
    /** There is no such lock, nothing was released, or Redis is unfit. */
    NO(1),
    BAD_INPUT(2),
    FAILED(3),
    /** What a shell reports for a program that SIGPIPE has ended. */
    PIPE_CLOSED(141);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
