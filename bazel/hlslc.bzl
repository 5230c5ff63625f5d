"""Cooks a ShaderMake config in shards that Bazel can cache and spread over a farm. Copy this file into a workspace."""

def _find_compiler(ctx):
    compiler = ctx.executable.compiler
    if "/" in compiler.path:
        return compiler

    # Bazel would look for a program at the root of the workspace on the PATH.
    link = ctx.actions.declare_file("%s.compiler/%s" % (ctx.label.name, compiler.basename))
    ctx.actions.symlink(output = link, target_file = compiler, is_executable = True)
    return link

def _run_cook(ctx, compiler, output, options, inputs, mnemonic, message):
    arguments = ctx.actions.args()
    arguments.add_all(["cook", ctx.file.config, "-o", output.path, "--quiet", "-j", ctx.attr.threads])
    for folder in ctx.attr.includes:
        parts = [ctx.label.workspace_root, ctx.label.package, folder]
        arguments.add("-I", "/".join([part for part in parts if part]))
    arguments.add_all(ctx.attr.options + options)
    ctx.actions.run(
        executable = compiler,
        arguments = [arguments],
        inputs = [ctx.file.config] + inputs,
        outputs = [output],
        execution_requirements = {"cpu:%d" % ctx.attr.threads: ""},
        mnemonic = mnemonic,
        progress_message = message,
    )

def _hlslc_cook_impl(ctx):
    if ctx.attr.shards < 1:
        fail("shards must be at least 1")
    for kind in ctx.attr.outputs:
        if kind not in ["pack", "headers", "blobs", "header-blobs"]:
            fail("outputs may list pack, headers, blobs and header-blobs, but not " + kind)

    compiler = _find_compiler(ctx)
    shards = []
    merge_options = ["--" + kind for kind in ctx.attr.outputs]
    for number in range(1, ctx.attr.shards + 1):
        shard = ctx.actions.declare_directory("%s.shard%d" % (ctx.label.name, number))
        part = "%d/%d" % (number, ctx.attr.shards)
        message = "Cooking shard %s of %s" % (part, ctx.label)
        _run_cook(ctx, compiler, shard, ["--shard", part], ctx.files.srcs, "HlslCook", message)
        shards.append(shard)
        merge_options += ["--merge", shard.path]

    merged = ctx.actions.declare_directory(ctx.label.name)
    _run_cook(ctx, compiler, merged, merge_options, shards, "HlslMerge", "Merging the shards of %s" % ctx.label)
    return [DefaultInfo(files = depset([merged]), runfiles = ctx.runfiles([merged]))]

hlslc_cook = rule(
    implementation = _hlslc_cook_impl,
    doc = "Makes a folder, named after the target, with what `hlslc cook` writes.",
    attrs = {
        "config": attr.label(doc = "The ShaderMake config.", mandatory = True, allow_single_file = True),
        "srcs": attr.label_list(doc = "Every shader and every file that they include.", allow_files = True),
        "compiler": attr.label(
            doc = "The hlslc program, for the machines that run the actions.",
            mandatory = True,
            allow_files = True,
            executable = True,
            cfg = "exec",
        ),
        "includes": attr.string_list(doc = "Include folders, from this package."),
        "options": attr.string_list(doc = "Compiler options for all lines, and -m."),
        "outputs": attr.string_list(doc = "Any of pack, headers, blobs and header-blobs."),
        "shards": attr.int(doc = "How many actions share the permutations.", default = 8),
        "threads": attr.int(doc = "Threads in each action.", default = 1),
    },
)
