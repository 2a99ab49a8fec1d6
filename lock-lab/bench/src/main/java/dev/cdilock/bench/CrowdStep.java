package dev.cdilock.bench;

import dev.cdilock.bench.ScriptLog.Phase;
import dev.cdilock.bench.ScriptLog.Run;

/** A step whose cost to Redis must not grow with the crowd, and the script runs that stand for it. */
enum CrowdStep {
    ACQUIRE("acquire"),
    RELEASE("release"),
    RENEWAL("renewal"),
    /** Only for permit holders, where it shrinks a grant that stands for many. */
    MEMBER_RELEASE("release by a member");

    final String title;

    CrowdStep(String title) {
        this.title = title;
    }

    boolean appliesTo(CrowdKind kind) {
        return this != MEMBER_RELEASE || kind == CrowdKind.PERMIT_HOLDERS;
    }

    boolean isServedBy(Run run) {
        String script = run.script();
        return switch (this) {
            case ACQUIRE -> run.phase() == Phase.VISITING && script.equals("acquire");
            case RELEASE -> run.phase() == Phase.VISITING && script.equals("release");
            // At rest, every run keeps a grant or a place alive, whichever script it is.
            case RENEWAL -> run.phase() == Phase.RESTING;
            case MEMBER_RELEASE ->
                run.phase() == Phase.REPLACING && (script.equals("release") || script.equals("resize"));
        };
    }
}
