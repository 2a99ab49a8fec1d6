<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cdilock</groupId>
    <artifactId>cdi-lock</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lock-quarkus-deployment</artifactId>
  <name>cdi-lock for Quarkus: build steps</name>
  <description>The Quarkus extension: what runs in the application's build. Quarkus fetches it by itself.</description>

  <properties>
    <module.name>dev.cdilock.quarkus.deployment</module.name>
    <!-- It has no API, and a release needs a Javadoc jar. -->
    <undocumented.packages>none</undocumented.packages>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cdilock</groupId>
      <artifactId>lock-quarkus</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-arc-deployment</artifactId>
      <version>${quarkus.version}</version>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-rest-spi-deployment</artifactId>
      <version>${quarkus.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
