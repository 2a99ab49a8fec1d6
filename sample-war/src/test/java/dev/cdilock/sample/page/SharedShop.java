package dev.cdilock.sample.page;

import java.io.IOException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives every test the same running {@link Shop}. After a test that killed a node, the next gets a new one. */
final class SharedShop implements ParameterResolver, AfterEachCallback {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Shop.class;
    }

    @Override
    public Shop resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return store(context).getOrComputeIfAbsent(Shop.class, key -> start(), Shop.class);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Shop shop = store(context).get(Shop.class, Shop.class);
        shop.wakeAll();
        shop.leavePages();
        if (!shop.isWhole()) {
            store(context).remove(Shop.class, Shop.class).close();
        }
    }

    private static Store store(ExtensionContext context) {
        return context.getRoot().getStore(Namespace.GLOBAL);
    }

    private static Shop start() {
        try {
            return new Shop(2);
        } catch (IOException e) {
            throw new ParameterResolutionException("The sample did not start", e);
        }
    }
}
