package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.Once;
import java.io.IOException;
import java.util.Optional;

public interface Payer {
    @Once("payment:{id}")
    Optional<Integer> payAsPromised(String id, boolean declined) throws IOException;
}
