package dev.cdilock.lab.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.Build;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.cmp.JarArchiveComparatorOptions.ClassPathMode;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Compares the public and protected API of two builds, outside {@code dev.cdilock.internal}. */
final class Japicmp {
    private Japicmp() {}

    /** @param temp takes a jar for each library that is only a class folder, as before the package phase */
    static List<JApiClass> compare(Build older, Build newer, Path temp) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getFilters().getExcludes().add(new JavadocLikePackageFilter("dev.cdilock.internal", false));
        options.setClassPathMode(ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(classPathOf(older));
        options.setNewClassPath(classPathOf(newer));
        return new JarArchiveComparator(options)
                .compare(archives(older, "older", temp), archives(newer, "newer", temp));
    }

    private static List<JApiCmpArchive> archives(Build build, String side, Path temp) {
        List<JApiCmpArchive> archives = new ArrayList<>();
        for (Path library : build.libraries()) {
            Path jar =
                    Files.isDirectory(library) ? pack(library, temp.resolve(side + archives.size() + ".jar")) : library;
            archives.add(new JApiCmpArchive(jar.toFile(), side));
        }
        return archives;
    }

    private static Path pack(Path classes, Path jar) {
        int exitCode = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        assertThat(exitCode).as("packing %s", classes).isZero();
        return jar;
    }

    private static List<String> classPathOf(Build build) {
        return build.classPath().stream().map(Path::toString).toList();
    }
}
