<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cdilock</groupId>
    <artifactId>cdi-lock</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lock-lab</artifactId>
  <packaging>pom</packaging>
  <description>Never published: test support, fault suite, history checker, container tests, checks of the release and the manual, and benchmarks.</description>

  <modules>
    <module>support</module>
    <module>fixtures</module>
    <module>faults</module>
    <module>history</module>
    <module>containers</module>
    <module>release</module>
    <module>manual</module>
    <module>bench</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
