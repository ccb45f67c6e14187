// Shows the density and drift at the slider's time.
function showFrame(slider) {
  for (const figure of document.querySelectorAll('#fields figure')) {
    figure.querySelectorAll(':scope > div').forEach((frame, k) => { frame.hidden = k !== slider.valueAsNumber; });
  }
}
document.addEventListener('input', event => {
  if (event.target.id === 'frame') showFrame(event.target);
});
