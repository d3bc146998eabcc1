/** JSON Schemas of pipelines and of options, for editors and forms. They derive from the option records alone. */
@NullMarked
package dev.cannery.codegen.internal.tools.editor;

import org.jspecify.annotations.NullMarked;
