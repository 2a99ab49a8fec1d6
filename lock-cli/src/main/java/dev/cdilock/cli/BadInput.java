package dev.cdilock.cli;

/** An argument or a setting that the user must correct. */
final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadInput(String message) {
        super(message);
    }

    /** For the library's own verdict on a setting or a name. */
    BadInput(IllegalArgumentException refusal) {
        super(refusal.getMessage(), refusal);
    }
}
