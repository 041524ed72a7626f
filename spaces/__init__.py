from spaces.runtime.moved_modules import keep_old_paths

keep_old_paths()
