% Exclusive or, which no single layer can compute, learnt by a network built part by part.
pkg load widrow
rng(1);

inputs = [0 0 1 1
          0 1 0 1];
targets = xor(inputs(1, :), inputs(2, :));

% One input and two layers. Both layers have a bias, the input feeds the first, the first feeds
% the second, and the second is the output.
net = network(1, 2, [1; 1], [1; 0], [0 0; 1 0], [0 1]);
net.layers{1}.size = 4;
net.layers{1}.transferFcn = 'tansig';
net.layers{:}.initFcn = 'initnw';
net.trainFcn = 'trainlm';

% With no divideFcn all four cases are trained on. train takes the other sizes from the data.
[net, tr] = train(net, inputs, targets);
view(net);
outputs = net(inputs);
printf('%s after %d epochs\n', tr.stop(1:end-1), tr.num_epochs);
printf('%d xor %d = %.3f\n', [inputs; abs(outputs)]);
