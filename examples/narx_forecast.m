% A NARX model of a simulated plant: trained one step ahead, then for the free run, and tested on
% steps that it has not seen.
pkg load widrow
rng(1);

% The input holds a random level for five steps at a time. The output is measured with noise.
u = kron(rand(1, 160), ones(1, 5));
y = zeros(size(u));
for k = 3:numel(u)
  y(k) = 1.2 * y(k - 1) - 0.5 * y(k - 2) + sin(3 * u(k - 1)) / (1 + y(k - 1) ^ 2);
end
X = con2seq(u);
T = con2seq(y + 0.05 * randn(size(y)));
[past, future] = deal(1:600, 601:800);

net = narxnet(1:2, 1:2, 6);
net.divideFcn = 'divideblock';
[Xs, Xi, Ai, Ts] = preparets(net, X(past), {}, T(past));
net = closeloop(train(net, Xs, Ts, Xi, Ai));

[Xs, Xi, Ai, Ts] = preparets(net, X(past), {}, T(past));
models = {net, train(net, Xs, Ts, Xi, Ai)};
for k = 1:2
  [~, Xf, Af] = sim(models{k}, Xs, Xi, Ai);
  errors(k) = sqrt(mse(con2seq(y(future)), sim(models{k}, X(future), Xf, Af)));
end
printf('Free-run RMSE: %.3f after open-loop training, %.3f after closed-loop training\n', errors);
