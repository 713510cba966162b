function settings = standard_settings(means, deviations)
  % mapstd's settings for rows of these means and deviations.
  varies = deviations(:) > 0;
  settings = struct('name', 'mapstd', 'xrows', numel(means), 'ymean', 0, ...
                    'xoffset', means(:) .* varies, 'gain', merge(varies, 1 ./ deviations(:), 1));
end
