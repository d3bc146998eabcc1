<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cannery</groupId>
    <artifactId>cannery</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cannery-js</artifactId>
  <name>Cannery JavaScript engine</name>
  <description>Runs on GraalJS the scripts that are not compiled to Java.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>runtime-min</artifactId>
    </dependency>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>${graaljs.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>${graaljs.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Named here, or a project that also has the testkit would inherit the compiler's exclusion of these two. -->
    <dependency>
      <groupId>org.graalvm.regex</groupId>
      <artifactId>regex</artifactId>
      <version>${graaljs.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.graalvm.shadowed</groupId>
      <artifactId>icu4j</artifactId>
      <version>${graaljs.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-runtime</artifactId>
      <version>${graaljs.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>codegen</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
