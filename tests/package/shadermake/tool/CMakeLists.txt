# Stands for ShaderMake's own project, which publishes its program in a cache variable.
set(SHADERMAKE_PATH no-such-program CACHE INTERNAL "")
