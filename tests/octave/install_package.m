% Usage: octave install_package.m ARCHIVE FOLDER
% Installs the package in FOLDER, which is emptied first, and lists it in FOLDER/packages.
[archive, folder] = argv(){:};
confirm_recursive_rmdir(false);
[~] = rmdir(folder, 's');
mkdir(folder);
pkg('prefix', folder, folder);
pkg('local_list', fullfile(folder, 'packages'));
pkg('install', '-local', archive);
