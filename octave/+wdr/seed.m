function seed = seed()
  % A seed for the library's random streams, from Octave's generator.
  seed = floor(rand() * flintmax());
end
