dev.cdilock.internal.rest.LockFailureFeature
