package dev.cdilock.internal.simulation;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads a copy of the engine and the simulation, with patched classes or with a {@link Tripwire} in every method. */
final class AlteredEngine extends ClassLoader {
    /**
     * Entering these cannot fail. They allocate nothing before they handle errors, and either the acquire has been deeper
     * in the same stack or they start a library thread's.
     */
    private static final Set<String> ALWAYS_ENTERED = Set.of(
            "Hold.close",
            "Hold.release",
            "Hold.abandon",
            "Acquisition.abandon",
            "AsyncAcquisition.drive",
            "AsyncAcquisition.lambda$start$0",
            "LossSignal.runActions");

    private final Path patches;
    private final boolean tripwired;

    AlteredEngine(Path patches, boolean tripwired) {
        super(AlteredEngine.class.getClassLoader());
        this.patches = patches;
        this.tripwired = tripwired;
    }

    /** As {@link Simulation#check}. */
    long check(long firstSeed, int seeds) throws Throwable {
        if (tripwired) {
            loadClass(Tripwire.class.getName()).getMethod("install").invoke(null);
        }
        try {
            return (Long) loadClass(Simulation.class.getName())
                    .getMethod("check", long.class, int.class)
                    .invoke(null, firstSeed, seeds);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.cdilock.internal.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        String file = name.replace('.', '/') + ".class";
        Path patched = patches.resolve(file);
        try (InputStream in = Files.exists(patched) ? Files.newInputStream(patched) : getResourceAsStream(file)) {
            boolean isEngine = name.contains(".engine.") && !name.endsWith("SteppedCall");
            byte[] code = tripwired && isEngine ? withTripwires(name, in.readAllBytes()) : in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] withTripwires(String className, byte[] code) {
        String simpleName = className.substring(className.lastIndexOf('.') + 1);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, type, signature, thrown);
                String method = simpleName + "." + name;
                return ALWAYS_ENTERED.contains(method) ? next : new TripwireFirst(method, next);
            }
        };
        new ClassReader(code).accept(visitor, 0);
        return writer.toByteArray();
    }

    private static final class TripwireFirst extends MethodVisitor {
        private final String method;

        TripwireFirst(String method, MethodVisitor next) {
            super(Opcodes.ASM9, next);
            this.method = method;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitLdcInsn(method);
            visitMethodInsn(
                    Opcodes.INVOKESTATIC, Type.getInternalName(Tripwire.class), "pass", "(Ljava/lang/String;)V", false);
        }
    }
}
