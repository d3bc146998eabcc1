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

  <artifactId>benchmark</artifactId>
  <name>Cannery benchmark</name>
  <description>Cannery beside DuckDB, Polars, cel-java and GraalJS; and how runs and builds scale.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <jmh.version>1.37</jmh.version>

    <benchmark.parts>jobs,expressions,functions,scaling,build</benchmark.parts>
    <benchmark.rows>2000000</benchmark.rows>
    <benchmark.rounds>3</benchmark.rounds>
    <benchmark.jobs>.*</benchmark.jobs>
    <benchmark.duckdb>duckdb</benchmark.duckdb>
    <benchmark.python>python3</benchmark.python>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>transform-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <!-- Only so that it is installed first. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>pipeline-parent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>cannery-parquet</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>cannery-js</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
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
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>cannery-engine</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>install</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>-Dbenchmark.parts=${benchmark.parts}</argument>
                <argument>-Dbenchmark.rows=${benchmark.rows}</argument>
                <argument>-Dbenchmark.rounds=${benchmark.rounds}</argument>
                <argument>-Dbenchmark.jobs=${benchmark.jobs}</argument>
                <argument>-Dbenchmark.duckdb=${benchmark.duckdb}</argument>
                <argument>-Dbenchmark.python=${benchmark.python}</argument>
                <argument>-Dbenchmark.folder=${project.build.directory}/work</argument>
                <argument>-Dcannery.version=${project.version}</argument>
                <argument>-Dmaven.home=${maven.home}</argument>
                <argument>-Drepository=${settings.localRepository}</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.cannery.benchmark.Main</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
