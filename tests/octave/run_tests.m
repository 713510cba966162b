% Usage: octave run_tests.m FILE FOLDER
% Runs FILE's tests on the package in FOLDER. The exit status is 77 if all were skipped.
[file, folder] = argv(){:};
pkg('local_list', fullfile(folder, 'packages'));
pkg load widrow
setenv('WIDROW_PACKAGE_LIST', fullfile(folder, 'packages'));
rng(1);
[passed, count, ~, ~, ~, skipped] = test(file, 'quiet', stdout);
printf('%d of %d passed, %d skipped\n', passed, count, skipped);
exit(merge(count == 0 && skipped > 0, 77, double(count == 0 || passed < count)));
