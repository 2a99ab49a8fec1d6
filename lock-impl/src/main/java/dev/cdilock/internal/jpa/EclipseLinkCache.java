package dev.cdilock.internal.jpa;

import jakarta.persistence.SharedCacheMode;
import jakarta.persistence.spi.PersistenceUnitInfo;
import java.lang.reflect.Field;
import java.util.List;
import org.eclipse.persistence.annotations.Cache;
import org.eclipse.persistence.descriptors.CachePolicy;
import org.eclipse.persistence.descriptors.ClassDescriptor;
import org.eclipse.persistence.internal.sessions.AbstractSession;
import org.eclipse.persistence.mappings.DatabaseMapping;

/** Gives a unit of EclipseLink the state that {@code ENABLE_SELECTIVE} would have given it at its login. */
record EclipseLinkCache(PersistenceUnitInfo info, AbstractSession session, boolean omitsMode) {
    private static final String SHARED = "eclipselink.cache.shared.";

    /** Tells whether an entity was cached that had not asked for it. */
    boolean switchOffDefault() {
        if (unitAsksForCache()) {
            return false;
        }
        try {
            boolean switched = false;
            for (ClassDescriptor type : cachedTypes()) {
                if (!asksForCache(type) || embedsRelationships(type)) {
                    // Without this, no session has a cache of its own in which to keep an isolated entity.
                    session.getProject().setHasIsolatedClasses(true);
                    setIsolation(type, "ISOLATED");
                    type.setUnitOfWorkCacheIsolationLevel(CachePolicy.ISOLATE_CACHE_ALWAYS);
                    switched = true;
                }
            }
            if (switched && session.isConnected()) {
                for (ClassDescriptor type : cachedTypes()) {
                    cacheOnlyTheKeysOfIsolatedTargets(type);
                }
                // Each type that is now protected passes that on to those that refer to it.
                cachedTypes().forEach(type -> type.getCachePolicy().postInitialize(type, session));
                session.getIdentityMapAccessor().invalidateAll();
            }
            return switched;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This EclipseLink is not known", e);
        }
    }

    private List<ClassDescriptor> cachedTypes() {
        return session.getProject().getOrderedDescriptors().stream()
                .filter(type -> !type.isDescriptorTypeAggregate()
                        && !type.getCachePolicy().isIsolated())
                .toList();
    }

    private boolean unitAsksForCache() {
        String mode = property("jakarta.persistence.sharedCache.mode");
        // EclipseLink 5's own parser puts DISABLE_SELECTIVE where the file has nothing.
        SharedCacheMode written = omitsMode ? SharedCacheMode.UNSPECIFIED : info.getSharedCacheMode();
        SharedCacheMode effective = mode.isEmpty() ? written : SharedCacheMode.valueOf(mode);
        return effective == SharedCacheMode.ALL
                || effective == SharedCacheMode.DISABLE_SELECTIVE
                || Boolean.parseBoolean(property(SHARED + "default"));
    }

    private boolean asksForCache(ClassDescriptor type) throws ReflectiveOperationException {
        // This is what @Cacheable or orm.xml says.
        if (field(CachePolicy.class, "cacheable").get(type.getCachePolicy()) instanceof Boolean cacheable) {
            return cacheable;
        }
        ClassDescriptor parent =
                type.hasInheritance() ? type.getInheritancePolicy().getParentDescriptor() : null;
        return Boolean.parseBoolean(property(SHARED + type.getAlias()))
                || Boolean.parseBoolean(property(SHARED + type.getJavaClassName()))
                || (type.getJavaClass() != null && type.getJavaClass().isAnnotationPresent(Cache.class))
                || (parent != null && asksForCache(parent));
    }

    /** After the login, such an entity can no longer be cached without the entities that it refers to. */
    private static boolean embedsRelationships(ClassDescriptor type) {
        return EclipseLinkMappings.of(type).stream()
                .map(DatabaseMapping::getReferenceDescriptor)
                .anyMatch(part -> part != null && part.isDescriptorTypeAggregate() && part.hasRelationships());
    }

    private static void cacheOnlyTheKeysOfIsolatedTargets(ClassDescriptor type) throws ReflectiveOperationException {
        for (DatabaseMapping mapping : EclipseLinkMappings.of(type)) {
            ClassDescriptor target = mapping.getReferenceDescriptor();
            if (target != null
                    && !target.isDescriptorTypeAggregate()
                    && target.getCachePolicy().isIsolated()) {
                setIsolation(type, "PROTECTED");
                mapping.setIsCacheable(false);
                mapping.collectQueryParameters(type.getForeignKeyValuesForCaching());
                field(ClassDescriptor.class, "hasNoncacheableMappings").set(type, true);
            }
        }
    }

    private String property(String key) {
        Object value = session.getProperty(key);
        return value != null ? value.toString() : info.getProperties().getProperty(key, "");
    }

    /** The enum is in another package from 5.0 on. */
    private static void setIsolation(ClassDescriptor type, String constant) throws ReflectiveOperationException {
        Class<?> kind = ClassDescriptor.class.getMethod("getCacheIsolation").getReturnType();
        ClassDescriptor.class
                .getMethod("setCacheIsolation", kind)
                .invoke(type, kind.getField(constant).get(null));
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
