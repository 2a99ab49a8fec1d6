package dev.cdilock.internal.fence;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Set;

/**
 * Why a statement failed. Each cause lists its SQL states. Where a driver gives many causes one state, as those of MySQL,
 * Oracle and SQL Server do, the vendor's code follows it.
 */
enum Cause {
    NO_TABLE("42P01", "42S02", "42S03", "42S04", "42X05", "42Y07", "42704", "S0002/208", "42000/942"),
    NO_RIGHT(
            "42501",
            "42500",
            "42502",
            "42507",
            "42508",
            "90096",
            "42000/1044",
            "42000/1142",
            "42000/1143",
            "42000/1031",
            "S0005/229",
            "S0001/262"),
    READ_ONLY("25006", "25502", "25503", "90097", "S1009", "HY000/1290", "HY000/1836", "S0002/3906"),
    /** It comes before {@link #CHANGED}, since MySQL's driver gives InnoDB's timeout the state of a deadlock. */
    TIMED_OUT("57014", "55P03", "70100", "HYT00", "40XL1", "HY000/1205", "40001/1205"),
    CHANGED("40001", "40P01", "90131", "HY000/1020", "HY000/1412", "72000/8177"),
    DUPLICATE("23505", "23000/1062", "23000/1", "23000/2627"),
    /** The database does not take the statement, and never will. */
    WRONG_TABLE,
    /** Anything else, which may pass. */
    OUTAGE;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> signs;

    Cause(String... signs) {
        this.signs = Set.of(signs);
    }

    static Cause of(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        for (Cause cause : values()) {
            if (cause.signs.contains(state) || cause.signs.contains(state + "/" + failure.getErrorCode())) {
                return cause;
            }
        }
        if (failure instanceof SQLTimeoutException && !state.startsWith("08")) {
            return TIMED_OUT;
        }
        return state.startsWith("42") ? WRONG_TABLE : OUTAGE;
    }
}
