package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.ClassReader;
import dev.cdilock.internal.asm.ClassVisitor;
import dev.cdilock.internal.asm.MethodVisitor;
import dev.cdilock.internal.asm.Opcodes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Reads the bodies of one class, by name and descriptor. A class whose bytes are missing or make no sense has none. */
final class ClassFile {
    private static final System.Logger LOG = System.getLogger(ClassFile.class.getName());
    private static final int VERSION_OFFSET = 4;

    private ClassFile() {}

    static Map<String, Body> read(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in == null ? Map.of() : read(in.readAllBytes());
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "Cannot read the class file of " + type.getName(), e);
            return Map.of();
        }
    }

    private static Map<String, Body> read(byte[] bytes) {
        // ASM refuses a version that it does not know, though few versions change how code is written.
        ByteBuffer.wrap(bytes).putInt(VERSION_OFFSET, Opcodes.V17);
        Map<String, BodyReader> readers = new HashMap<>();
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return readers.computeIfAbsent(name + descriptor, key -> new BodyReader(access, descriptor));
            }
        };
        new ClassReader(bytes).accept(visitor, ClassReader.SKIP_FRAMES);
        Map<String, Body> bodies = new HashMap<>();
        readers.forEach((key, reader) -> bodies.put(key, reader.body()));
        return bodies;
    }
}
